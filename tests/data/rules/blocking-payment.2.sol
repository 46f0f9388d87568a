// One payout waits on another.
pragma solidity 0.8.30;

contract Sale {
    address payable referrer;
    mapping(address => uint) credit;
    function refer() external { referrer = payable(msg.sender); }
    function pay() external payable { credit[msg.sender] += msg.value; }
    function withdraw() external {
        uint n = credit[msg.sender];
        credit[msg.sender] = 0;
        referrer.transfer(n / 100); //~ medium
        payable(msg.sender).transfer(n - n / 100);
    }
}
