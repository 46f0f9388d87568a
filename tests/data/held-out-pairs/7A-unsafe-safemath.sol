// The library's multiplication has no overflow check, so a huge order costs nothing; the fix checks the product.
pragma solidity 0.6.12;

library SafeMath {
    function add(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a + b;
        require(c >= a, "add overflow");
    }

    function mul(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a * b;
        require(a == 0 || c / a == b, "mul overflow"); //+
    }
}

contract StorageCredits {
    using SafeMath for uint256;
    uint256 public constant UNIT_PRICE = 1e12;
    address payable public immutable provider = msg.sender;
    mapping(address => uint256) public megabytes;

    function buy(uint256 units) external payable {
        require(msg.value == units.mul(UNIT_PRICE), "wrong payment");
        megabytes[msg.sender] = megabytes[msg.sender].add(units);
        provider.transfer(msg.value);
    }
}
