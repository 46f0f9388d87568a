// Payment is rounded down to whole lots and the change is kept; the fix accepts only exact multiples.
pragma solidity 0.5.17;

contract LotPricing {
    uint256 public constant LOT = 0.3 ether;

    function _lots(uint256 paid) internal pure returns (uint256) {
        require(paid >= LOT, "too little");
        require(paid % LOT == 0, "inexact"); //+
        return paid / LOT;
    }
}

contract LandSale is LotPricing {
    address payable public seller = msg.sender;
    mapping(address => uint256) public lots;

    function buy() external payable {
        lots[msg.sender] += _lots(msg.value);
    }

    function collect() external {
        require(msg.sender == seller, "seller");
        seller.transfer(address(this).balance);
    }
}
