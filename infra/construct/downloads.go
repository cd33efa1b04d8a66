package construct

import (
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awss3"
	"github.com/aws/aws-cdk-go/awscdk/v2/awss3deployment"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

// addDownloads adds the private bucket to which web redirects, and fills it.
func (b *Beckon) addDownloads() {
	scope := b.group("Downloads")
	// Deleting a bucket with files in it would take one more function, with the right to do so.
	bucket := awss3.NewBucket(scope, jsii.String("Bucket"), &awss3.BucketProps{
		BlockPublicAccess: awss3.BlockPublicAccess_BLOCK_ALL(),
		Encryption:        awss3.BucketEncryption_S3_MANAGED,
		EnforceSSL:        jsii.Bool(true),
		// The app's dictation worker follows a signed link here. The link is the only credential, so any origin may ask.
		Cors:          &[]*awss3.CorsRule{{AllowedMethods: &[]awss3.HttpMethods{awss3.HttpMethods_GET}, AllowedOrigins: jsii.Strings("*")}},
		RemovalPolicy: awscdk.RemovalPolicy_RETAIN,
	})
	accept(bucket, "AwsSolutions-S1", "It holds only release files that anyone may download, and each download is in the API's access log.")
	b.arns[plan.Downloads] = *bucket.ArnForObjects(jsii.String("*"))
	b.Outputs["DownloadsBucket"] = *bucket.BucketName()
	if b.options.Emulator != "" {
		// The CDK's copier needs a Lambda layer under /opt, which an emulator without Docker lacks.
		b.variables[deployment.DownloadsURL] = b.options.Emulator + "/" + *bucket.BucketName()
		return
	}
	b.variables[deployment.DownloadsURL] = "https://" + *bucket.BucketRegionalDomainName()

	role, logs := b.lambdaRole(scope)
	awss3deployment.NewBucketDeployment(scope, jsii.String("Copy"), &awss3deployment.BucketDeploymentProps{
		DestinationBucket: bucket,
		Sources:           &[]awss3deployment.ISource{awss3deployment.Source_Asset(jsii.String(b.code.Downloads()), nil)},
		Role:              role,
		LogGroup:          logs,
		MemoryLimit:       jsii.Number(copierMemoryMB),
		// The copier holds the files twice, zipped and not, and the speech model is among them.
		EphemeralStorageSize: awscdk.Size_Gibibytes(jsii.Number(1)),
		OutputObjectKeys:     jsii.Bool(false),
	})
	accept(role, "AwsSolutions-IAM5", "The CDK's copier reads the CDK's asset bucket and writes this one, during a deploy only.")
	// The CDK puts the copier's function directly in the stack.
	for _, child := range *b.stack.Node().Children() {
		if strings.HasPrefix(*child.Node().Id(), "Custom::CDKBucketDeployment") {
			accept(child, "AwsSolutions-L1", "The CDK chooses its copier's runtime.")
			b.tag(child)
		}
	}
}

// copierMemoryMB is unusual on purpose. The CDK shares one copier, and so one
// role, among a stack's copies that ask for the same memory.
const copierMemoryMB = 520
